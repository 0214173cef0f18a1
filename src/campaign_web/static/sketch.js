// The page works without this. It only sends a tap without loading the page again.
{
  const form = () => document.getElementById("sketch");
  const post = (extra, how) => fetch(form().action, { method: "POST", body: new URLSearchParams([...new FormData(form()), ...extra]), ...how });
  let taps = Promise.resolve();

  async function send(extra) {
    const response = await post(extra).catch(() => null);
    const page = response && new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page?.getElementById("sketch");
    if (!response?.ok || !fresh) {
      const trouble = page?.querySelector(".note.bad p")?.textContent;
      form().querySelector(".hint").replaceChildren(Object.assign(document.createElement("b"), { className: "error", textContent: trouble ?? "That tap was not kept. Try again, or reload the page." }));
      return;
    }
    const old = form(), { scrollLeft, scrollTop } = old.querySelector(".window");
    for (const open of old.querySelectorAll("details[open]")) fresh.querySelector(`#${open.id}`)?.setAttribute("open", "");
    // The picture itself stays, so that it does not blink.
    fresh.querySelector(".easel").replaceChildren(...old.querySelectorAll(".easel > input"), fresh.querySelector(".marks"));
    old.replaceWith(fresh);
    fresh.querySelector(".window").scrollTo(scrollLeft, scrollTop);
    for (const [name, value] of extra) if (name === "place") fresh.querySelector(`[name=place][value="${value}"]`).focus();
    history.replaceState(null, "", response.url);
  }

  // Taps go in turn, so that a quick thumb loses none, and a button waits for those before it.
  const queue = (extra) => (taps = taps.then(() => send(extra)));
  // A double tap would make a pin and take it away again, so it counts as one.
  let lastTap;
  function isSecondOfTwo({ timeStamp, offsetX, offsetY }) {
    const isSecond = form().elements.step.value === "places" && lastTap && timeStamp - lastTap.timeStamp < 400 && Math.hypot(offsetX - lastTap.offsetX, offsetY - lastTap.offsetY) < 14;
    lastTap = { timeStamp, offsetX, offsetY };
    return isSecond;
  }
  addEventListener("click", (event) => {
    const { target } = event, button = target.closest("#sketch button");
    if (target.matches(".easel > input")) {
      if (!isSecondOfTwo(event)) queue([[`${target.name}.x`, Math.round(event.offsetX)], [`${target.name}.y`, Math.round(event.offsetY)]]);
    } else if (button?.name === "place" || button?.name === "undo") queue([[button.name, button.value]]);
    else if (button) taps.then(() => form().requestSubmit([...form().elements].find((each) => each.name === button.name && each.value === button.value && each.type === "submit")));
    else return;
    event.preventDefault();
  });

  addEventListener("change", ({ target }) => {
    if (target.name === "feature" || target.name === "corner") queue([]);
    else if (target.closest(".naming")) post([], { redirect: "manual" }).catch(() => {});
  });
  addEventListener("visibilitychange", () => {
    if (document.hidden && document.querySelector(".naming")) post([], { redirect: "manual", keepalive: true }).catch(() => {});
  });

  // Enter goes on to the next name.
  addEventListener("keydown", (event) => {
    const names = [...document.querySelectorAll(".naming input")], next = names[names.indexOf(event.target) + 1];
    if (event.key !== "Enter" || !names.includes(event.target) || !next) return;
    event.preventDefault();
    next.focus();
  });
}
