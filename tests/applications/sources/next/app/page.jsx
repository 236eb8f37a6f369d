import { cookies } from "next/headers";
import { Suspense } from "react";

async function Item() {
  await new Promise((resolve) => setTimeout(resolve, 100));
  return <p>Packed: {(await cookies()).get("item")?.value ?? "nothing"}</p>;
}

async function pack(form) {
  "use server";
  (await cookies()).set("item", form.get("item"));
}

export default function List() {
  return (
    <>
      <form action={pack}><input name="item" aria-label="Item" /></form>
      <Suspense fallback={<p>Looking</p>}><Item /></Suspense>
    </>
  );
}
