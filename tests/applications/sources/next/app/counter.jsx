"use client";
import { useEffect, useState } from "react";

export default function Counter() {
  const [bags, setBags] = useState(null);
  useEffect(() => setBags(0), []);
  return <button id="bags" onClick={() => setBags(bags + 1)}>{bags ?? "No"} bags</button>;
}
