// Folds the picture's subtrees, and steps through its nodes, which are in the order of the search.

/**
 * @typedef {object} TreeNode
 * @property {Element} group
 * @property {TreeNode | undefined} parent
 * @property {number} x The middle of its top edge, with nothing folded.
 * @property {number} y
 * @property {number} half Half its width.
 * @property {number} height
 * @property {number} shift How far left it has moved into the room that folding has made.
 * @property {boolean} folded
 * @property {boolean} hidden
 */

const MARGIN = 12;
const SPACING = 14;
const CAPTION = 24;

/** @param {string} selector @param {ParentNode} within */
function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

const picture = find("svg");
const caption = /** @type {SVGGElement} */ (find(".caption"));
const captionWidth = caption.getBBox().width;
const slider = /** @type {HTMLInputElement} */ (find("#step"));

/** @type {TreeNode[]} */
const nodes = [];
for (const group of picture.querySelectorAll(".node")) {
  const [x = 0, y = 0, half = 0, height = 0] = String(group.getAttribute("data-box")).split(" ").map(Number);
  const parent = nodes[Number(group.getAttribute("data-parent") ?? -1)];
  nodes.push({ group, parent, x, y, half, height, shift: 0, folded: false, hidden: false });
}

/** @param {TreeNode[]} shown */
const bottomOf = (shown) => Math.max(...shown.map((node) => node.y + node.height));

/** Hides what is folded, and closes the columns that this leaves empty. */
function arrange() {
  for (const node of nodes) {
    node.hidden = node.parent !== undefined && (node.parent.hidden || node.parent.folded);
    node.group.classList.toggle("hidden", node.hidden);
    node.group.classList.toggle("folded", node.folded);
  }
  const shown = nodes.filter((node) => !node.hidden);
  let [right, shift] = [-SPACING, 0];
  for (const node of [...shown].sort((a, b) => a.x - a.half - (b.x - b.half))) {
    shift += Math.max(0, node.x - node.half - right - SPACING);
    right = Math.max(right, node.x + node.half);
    node.shift = shift;
  }
  for (const { group, parent, x, y, shift } of shown) {
    group.setAttribute("transform", `translate(${x - shift} ${y})`);
    if (parent) find("line", group).setAttribute("x2", `${parent.x - parent.shift - (x - shift)}`);
  }
  const width = Math.max(right - shift, captionWidth) + 2 * MARGIN;
  const height = bottomOf(shown) + CAPTION + 2 * MARGIN;
  caption.setAttribute("transform", `translate(0 ${bottomOf(shown) - bottomOf(nodes)})`);
  picture.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  picture.setAttribute("width", `${width}`);
  picture.setAttribute("height", `${height}`);
}

/** @param {TreeNode | undefined} node */
const reveal = (node) => node?.group.lastElementChild?.scrollIntoView({ block: "nearest", inline: "nearest" });

/** Shows the first so many nodes. @param {number} count */
function stepTo(count) {
  slider.valueAsNumber = count;
  const current = nodes[slider.valueAsNumber - 1];
  for (let above = current?.parent; above; above = above.parent) above.folded = false;
  nodes.forEach((node, index) => {
    node.group.classList.toggle("later", index >= slider.valueAsNumber);
    node.group.classList.toggle("current", node === current);
  });
  find("#status").textContent = `Step ${slider.value} of ${nodes.length}`;
  arrange();
  reveal(current);
}

for (const node of new Set(nodes.flatMap((node) => node.parent ?? []))) {
  const box = find(".box", node.group);
  const toggle = () => {
    node.folded = !node.folded;
    arrange();
    reveal(node);
  };
  box.setAttribute("tabindex", "0");
  box.setAttribute("role", "button");
  box.addEventListener("click", toggle);
  box.addEventListener("keydown", (event) => event instanceof KeyboardEvent && event.key === "Enter" && toggle());
}

/** @type {[string, string, () => number][]} */
const moves = [
  ["#first", "Home", () => 1],
  ["#back", "ArrowLeft", () => slider.valueAsNumber - 1],
  // From the whole tree, the next step is the first again.
  ["#next", "ArrowRight", () => (slider.valueAsNumber % nodes.length) + 1],
  ["#last", "End", () => nodes.length],
];
for (const [button, key, target] of moves) {
  find(button).addEventListener("click", () => stepTo(target()));
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey) return;
    event.preventDefault();
    stepTo(target());
  });
}
slider.max = `${nodes.length}`;
slider.addEventListener("input", () => stepTo(slider.valueAsNumber));
stepTo(nodes.length);
find("main").scrollTo(0, 0);
nodes[0]?.group.scrollIntoView({ block: "nearest", inline: "center" });
