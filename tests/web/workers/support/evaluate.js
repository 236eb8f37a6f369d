// Answers each message, an expression, with its value.
onmessage = async ({ data }) => postMessage(await (0, eval)(data));
