// Each snapshot is drawn already, in a <template>. Without a script, the page shows the last.
const time = document.getElementById("time");
const slider = time.querySelector("input");
const snapshots = [...document.querySelectorAll("#map template")];
// An address such as #week-3 names the snapshot, so it still holds when more weeks are added.
const addresses = snapshots.map(
  (snapshot) => "#" + encodeURIComponent(snapshot.dataset.label.toLowerCase().replaceAll(" ", "-")),
);

function show() {
  const snapshot = snapshots[slider.value];
  const drawing = snapshot.content.querySelector("svg").cloneNode(true);
  document.getElementById("snapshot").replaceChildren(...drawing.childNodes);
  time.querySelector("output").textContent = snapshot.dataset.label;
  slider.setAttribute("aria-valuetext", snapshot.dataset.label);
}

function remember() {
  history.replaceState(null, "", addresses[slider.value]);
}

function recall() {
  const named = addresses.indexOf(location.hash);
  slider.value = named < 0 ? slider.max : named;
  show();
}

slider.addEventListener("input", show);
slider.addEventListener("change", remember);
for (const button of time.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    slider.stepUp(Number(button.dataset.step));
    show();
    remember();
  });
}
addEventListener("hashchange", recall);
time.hidden = false;
recall();
