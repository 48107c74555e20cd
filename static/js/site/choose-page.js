// The site as one file is its home page, followed by the other pages as JSON. This runs before and after the
// home page, and puts in its place the one that ?page= names.
{
  const name = new URLSearchParams(location.search).get("page");
  const held = document.getElementById("pages");
  document.documentElement.hidden = Boolean(name && !held);
  const { pages = {}, sheets } = JSON.parse((name && held?.textContent) || "{}");
  if (name && Object.hasOwn(pages, name)) {
    const { head, body } = new DOMParser().parseFromString(pages[name].html, "text/html");
    const style = Object.assign(document.createElement("style"), { textContent: sheets[pages[name].sheet] });
    document.head.replaceChildren(...head.children, style);
    for (const attribute of document.body.getAttributeNames()) document.body.removeAttribute(attribute);
    for (const attribute of body.attributes) document.body.setAttribute(attribute.name, attribute.value);
    document.body.replaceChildren(...body.childNodes);
  }
}
