// Each moment is drawn already, in a <template>. Without a script, the page shows the last.
const time = document.getElementById("time");
const slider = time.querySelector("input");
const moments = document.querySelectorAll("#map template");

function show() {
  const moment = moments[slider.value];
  const drawing = moment.content.querySelector("svg").cloneNode(true);
  document.getElementById("moment").replaceChildren(...drawing.childNodes);
  time.querySelector("output").textContent = moment.dataset.label;
  slider.setAttribute("aria-valuetext", moment.dataset.label);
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
