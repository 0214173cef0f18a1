// Every page works without this. It only saves page loads and typing.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const FINGER = 46;
// A control that is named `action` hides the property.
const actionOf = (form) => form.getAttribute("action") || location.href;

async function fetched(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// The map: large enough for a finger, and centred on what may be tapped.
function zoomTo(map, width) {
  const view = map.querySelector(".window"), picture = view.firstElementChild;
  const growth = Math.max(width, view.clientWidth) / picture.clientWidth;
  const [x, y] = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2];
  picture.style.width = `${picture.clientWidth * growth}px`;
  view.scrollTo(x * growth - view.clientWidth / 2, y * growth - view.clientHeight / 2);
  map.querySelector(".zoom").hidden = false;
}

for (const map of all(".map")) {
  const view = map.querySelector(".window"), boxes = () => all(".lit", map).map((plot) => plot.getBoundingClientRect());
  zoomTo(map, boxes().length ? FINGER / map.dataset.spacing : 0);
  if (boxes().length) {
    const frame = view.getBoundingClientRect();
    const middle = (low, high) => (Math.min(...boxes().map((b) => b[low])) + Math.max(...boxes().map((b) => b[high])) - frame[low] - frame[high]) / 2;
    view.scrollBy(middle("left", "right"), middle("top", "bottom"));
  }
}

// A claim's taps are links. They are followed in turn, so that a quick thumb loses none.
let taps = Promise.resolve();
async function follow(name) {
  const link = all("[data-tap]").find((each) => each.dataset.tap === name);
  if (!link) return;
  const address = link.getAttribute("href");
  try {
    const fresh = (await fetched(address)).getElementById("swapped");
    const old = document.querySelector(".window"), { scrollLeft, scrollTop } = old;
    const width = old.firstElementChild.clientWidth;
    document.getElementById("swapped").replaceWith(fresh);
    // A question or a refusal was about the claim as it was sent, and so are its buttons.
    for (const stale of all("main > [role=alert], main > [form=form]")) stale.remove();
    zoomTo(fresh.querySelector(".map"), width);
    fresh.querySelector(".window").scrollTo(scrollLeft, scrollTop);
    history.replaceState(history.state, "", address);
  } catch {
    location.assign(address);
  }
}

// Elsewhere, a tap on the map fills in the control that was touched last.
let inHand = document.querySelector("[data-takes-land]");
const namesIn = (input) => input.value.split(",").map((name) => name.trim()).filter(Boolean);

function fillIn(name) {
  const option = all("input[data-takes-land]").find((each) => each.name === inHand.name && each.value === name && each.type !== "text");
  if (option) option.click();
  else if (inHand.tagName === "SELECT") inHand.value = name;
  else if (inHand.type === "text") {
    const names = namesIn(inHand);
    inHand.value = (names.includes(name) ? names.filter((each) => each !== name) : [...names, name]).join(", ");
  }
  showLand();
}

function showLand() {
  const own = all("[data-takes-land]").filter((each) => each.name === inHand.name);
  const names = own.flatMap((each) => (each.type === "text" ? namesIn(each) : each.checked === false ? [] : [each.value]));
  for (const plot of all(".plot")) plot.classList.toggle("chosen", names.includes(plot.dataset.land));
  for (const each of all("[data-takes-land]")) each.classList.toggle("in-hand", each === inHand);
}

if (inHand && document.querySelector(".plot")) {
  showLand();
  for (const kind of ["focusin", "input"]) {
    addEventListener(kind, ({ target }) => {
      if (target.matches?.("[data-takes-land]")) inHand = target;
      showLand();
    });
  }
}

addEventListener("click", (event) => {
  const { tap, land, zoom } = event.target.closest("[data-tap], [data-land], [data-zoom]")?.dataset ?? {};
  const map = event.target.closest(".map");
  if (tap !== undefined) {
    event.preventDefault();
    taps = taps.then(() => follow(tap));
  }
  if (land !== undefined && inHand) fillIn(land);
  if (zoom) zoomTo(map, map.querySelector("svg").clientWidth * zoom);
});

// A file that is too large is turned down before a phone spends minutes on sending it.
const mostBytes = Number(document.currentScript.dataset.mostBytes);
addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  const isOver = target.files[0]?.size > mostBytes;
  if (isOver) target.value = "";
  target.setCustomValidity(isOver ? `That file is too large. The limit is ${mostBytes / 1e6} MB.` : "");
  if (isOver) target.reportValidity();
});

// A list or a bill is judged, and kept, as it is picked. The checks go in turn, so the last one stays.
let checks = Promise.resolve();
function judge(form, parts) {
  checks = checks.then(async () => {
    const body = new URLSearchParams([...new FormData(form), ["_refresh", ""]]);
    const fresh = await fetched(actionOf(form), { method: "POST", body }).catch(() => null);
    for (const part of fresh ? all(parts, fresh) : []) document.getElementById(part.id).replaceWith(part);
  });
}
addEventListener("change", ({ target }) => {
  if (target.closest("#picking")) judge(target.form, "[data-judged]");
  // A control's choices may depend on another's value.
  const following = `[data-depends-on~="${CSS.escape(target.name)}"]`;
  if (document.querySelector(following)) judge(target.form, following);
});

// A form that Back has loaded afresh is still the form that was sent, and keeps its key.
const key = document.querySelector("#form [name=_key]");
if (key && history.state?.action === actionOf(key.form) && performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
  key.value = history.state.key;
} else if (key) {
  addEventListener("submit", () => history.replaceState({ action: actionOf(key.form), key: key.value }, ""));
}

// A long form is kept as it is typed, so that a link, a flat battery or a night's sleep loses nothing.
let unkept, keeping;
function keep() {
  clearTimeout(keeping);
  if (!unkept) return;
  const typed = [...new FormData(unkept)].filter(([, value]) => typeof value === "string");
  const body = new URLSearchParams([...typed, ["_refresh", ""], ["_keep", ""]]);
  fetch(actionOf(unkept), { method: "POST", body, keepalive: document.hidden }).catch(() => {});
  unkept = null;
}
addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-keeps-forms] #form")) return;
  clearTimeout(keeping);
  unkept = target.form;
  keeping = setTimeout(keep, 1500);
});
addEventListener("submit", () => (unkept = null));
addEventListener("visibilitychange", keep);

// A page on which one waits moves on by itself. A form is never replaced under a thumb.
const card = document.querySelector("[data-follow]");
if (card) {
  const pulse = document.currentScript.dataset.pulse;
  let last;
  const watch = setInterval(async () => {
    const beat = document.hidden ? null : await fetched(pulse).then((page) => page.body.textContent, () => null);
    if (!beat || beat === last) return;
    const fresh = await fetched(card.dataset.follow).catch(() => null);
    const state = fresh?.querySelector("[data-follow]")?.dataset.state;
    if (state) last = beat;
    if (!state || state === card.dataset.state) return;
    clearInterval(watch);
    if (document.getElementById("step")) document.querySelector(".moved-on").hidden = false;
    else location.replace(card.dataset.follow);
  }, 4000);
}

// A new campaign's time zone is most likely that of the browser that starts it.
const zone = document.querySelector('[name="options.zone"]');
if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
