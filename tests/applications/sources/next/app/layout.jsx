import Link from "next/link";

import Counter from "./counter.jsx";

export const metadata = { title: "Packing list" };

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>
        <main>
          <Link href="/about">About</Link>
          <Counter />
          {children}
        </main>
      </body>
    </html>
  );
}
