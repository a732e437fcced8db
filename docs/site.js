// Lets a long dotted name wrap after a dot or a slash, and not in the middle of a word.
for (const node of document.querySelectorAll(".doc-heading :is(code, span), .md-typeset :is(p, li) code")) {
  if (node.children.length) continue;
  const parts = node.textContent.split(/(?<=[./])/);
  node.replaceChildren(...parts.flatMap((part) => [part, document.createElement("wbr")]));
}
