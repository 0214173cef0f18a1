// Each snapshot is drawn already, in a <template>. Without a script, the page shows the last.
const time = document.getElementById("time");
const slider = time.querySelector("input");
const snapshots = document.querySelectorAll("#map template");

function show() {
  const snapshot = snapshots[slider.value];
  const drawing = snapshot.content.querySelector("svg").cloneNode(true);
  document.getElementById("snapshot").replaceChildren(...drawing.childNodes);
  time.querySelector("output").textContent = snapshot.dataset.label;
  slider.setAttribute("aria-valuetext", snapshot.dataset.label);
}

slider.addEventListener("input", show);
for (const button of time.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    slider.stepUp(Number(button.dataset.step));
    show();
  });
}
time.hidden = false;
show();
