import { lazy, Suspense, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, Link, Outlet, RouterProvider, useLoaderData } from "react-router";

const About = lazy(() => import("./about.jsx"));

function List() {
  const [items, setItems] = useState(useLoaderData());
  const [name, setName] = useState("");
  const [shown, setShown] = useState("all");
  useEffect(() => localStorage.setItem("items", JSON.stringify(items)), [items]);
  function add(event) {
    event.preventDefault();
    setItems([...items, { name, packed: false }]);
    setName("");
  }
  const toggle = (item) => setItems(items.map((each) => (each === item ? { ...item, packed: !item.packed } : each)));
  return (
    <>
      <form onSubmit={add}>
        <input aria-label="Item" required value={name} onChange={(event) => setName(event.target.value)} />
      </form>
      <select aria-label="Show" value={shown} onChange={(event) => setShown(event.target.value)}>
        <option>all</option>
        <option>left</option>
      </select>
      <ul>
        {items.filter((item) => shown === "all" || !item.packed).map((item) => (
          <li key={item.name}>
            <label><input type="checkbox" checked={item.packed} onChange={() => toggle(item)} />{item.name}</label>
            <button onClick={() => setItems(items.filter((each) => each !== item))}>Remove</button>
          </li>
        ))}
      </ul>
      <p>{items.filter((item) => !item.packed).length} of {items.length} left</p>
    </>
  );
}

const loader = () => JSON.parse(localStorage.getItem("items")) ?? fetch("/items.json");
const router = createBrowserRouter([
  {
    element: <main><Link to="/about">About</Link><Suspense><Outlet /></Suspense></main>,
    hydrateFallbackElement: <p>Loading</p>,
    children: [{ path: "/", loader, element: <List /> }, { path: "/about", element: <About /> }],
  },
]);
createRoot(document.getElementById("app")).render(<RouterProvider router={router} />);
