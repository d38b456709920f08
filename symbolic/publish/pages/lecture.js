"use strict";

function stepThrough(nav) {
  const beats = [...document.querySelectorAll(".beat")];
  const count = Math.max(0, ...beats.map((element) => Number(element.dataset.beat)));
  let shown = 0;

  function show(wanted, scroll = true) {
    shown = Math.min(Math.max(wanted, 1), count);
    for (const element of beats) element.classList.toggle("unrevealed", element.dataset.beat > shown);
    nav.querySelector("output").value = `${shown} / ${count}`;
    const newest = beats.findLast((element) => element.dataset.beat <= shown);
    if (scroll) newest?.scrollIntoView({ block: "nearest" });
  }

  const moves = {
    back: () => show(shown - 1),
    next: () => show(shown + 1),
    first: () => show(1),
    all: () => show(count, false),
  };
  const keys = {
    ArrowRight: "next", PageDown: "next", " ": "next",
    ArrowLeft: "back", PageUp: "back", Home: "first", End: "all",
  };
  for (const button of nav.querySelectorAll("button")) button.onclick = moves[button.name];
  document.addEventListener("keydown", (event) => {
    const taken = event.target.matches("input") ? event.key.startsWith("Arrow")
      : event.target.matches("button") && event.key === " ";
    if (!keys[event.key] || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moves[keys[event.key]]();
  });
  nav.hidden = false;
  show(1, false);
}

// Returns a function that loads the die with other probabilities.
function rollable(die) {
  const part = (name) => die.querySelector(`[name=${name}]`);
  const histogram = die.querySelector(".histogram");
  const entropy = (chances) => chances.reduce((sum, p) => (p > 0 ? sum - p * Math.log(p) : sum), 0);
  const mean = (chances) => chances.reduce((sum, p, face) => sum + p * (face + 1), 0);
  let chances = [], counts = [];

  function draw(face) {
    const rolls = counts.reduce((a, b) => a + b, 0);
    const shares = counts.map((count) => count / (rolls || 1));
    const top = Math.max(...chances, ...shares);
    histogram.replaceChildren(...chances.map((chance, index) => {
      const [column, seen, expected] = ["div", "i", "b"].map((tag) => document.createElement(tag));
      seen.style.height = `${(100 * shares[index]) / top}%`;
      expected.style.height = `${(100 * chance) / top}%`;
      column.dataset.face = index + 1;
      column.append(seen, expected);
      return column;
    }));
    const beside = (measure) => `${rolls ? measure(shares).toFixed(3) : "–"} (die: ${measure(chances).toFixed(3)})`;
    part("face").value = face ?? "?";
    part("rolls").value = rolls;
    part("mean").value = beside(mean);
    part("entropy").value = beside(entropy);
  }

  function roll(times) {
    let face = 0;
    for (let done = 0; done < times; done += 1) {
      let left = Math.random();
      face = chances.findIndex((chance) => (left -= chance) < 0);
      if (face < 0) face = chances.findLastIndex((chance) => chance > 0);
      counts[face] += 1;
    }
    draw(face + 1);
  }

  function load(probabilities) {
    chances = probabilities;
    counts = chances.map(() => 0);
    draw();
  }

  part("once").onclick = () => roll(1);
  part("hundred").onclick = () => roll(100);
  part("reset").onclick = () => load(chances);
  for (const preset of die.querySelectorAll("[data-chances]")) {
    preset.onclick = () => load(JSON.parse(preset.dataset.chances));
  }
  return load;
}

function animate(figure) {
  const slider = figure.querySelector("input");
  const die = figure.querySelector(".die");
  const load = die && rollable(die);

  function update() {
    const frame = Number(slider?.value ?? 0);
    for (const part of figure.querySelectorAll(".frame")) {
      part.classList.toggle("current", part.classList.contains(`frame-${frame}`));
    }
    if (slider) slider.nextElementSibling.value = JSON.parse(slider.dataset.values)[frame];
    if (load) load(JSON.parse(die.dataset.frames)[frame]);
  }

  slider?.addEventListener("input", update);
  update();
}

document.querySelectorAll("nav").forEach(stepThrough);
document.querySelectorAll("figure").forEach(animate);
