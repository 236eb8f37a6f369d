<h1>Pack light</h1>
