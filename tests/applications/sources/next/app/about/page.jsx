export default function About() {
  return <h1>Pack light</h1>;
}
