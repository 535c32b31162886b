// Uses a published page at random. PageMonkeyTest evaluates this, and then calls monkey.act.
(seed, texts) => {
  const CONTROLS = "button, a[href^='#'], input:not([type=file]), select, textarea, summary, canvas, [tabindex='0']";
  const KEYS = [..."abcefiknprstz0123+-.? ", "Enter", "Escape", "Home", "End", "PageUp", "PageDown", "Backspace", "F5",
    "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

  // This is the multiplicative generator of Park and Miller.
  const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
  const pick = options => options[Math.floor(random() * options.length)];
  const frame = () => new Promise(requestAnimationFrame);
  const fire = (element, type) => element.dispatchEvent(new Event(type, {bubbles: true}));
  const log = [];
  const faults = [];
  const note = (action, element) => log.push(action + " " + (element.id ? "#" + element.id
      : element.localName + " " + (element.ariaLabel ?? element.textContent).slice(0, 30)));

  addEventListener("error", event => faults.push(event.error?.stack ?? event.message));
  addEventListener("unhandledrejection", event => faults.push(String(event.reason)));

  function drag(element) {
    const box = element.getBoundingClientRect();
    const point = () => ({clientX: box.x + random() * box.width, clientY: box.y + random() * box.height});
    const from = point();
    const to = random() < 0.5 ? from : point();
    note("drag on", element);
    for (const [type, at] of [["pointermove", from], ["pointerdown", from], ["pointermove", to], ["pointerup", to],
        ["click", to], ["pointerleave", to]]) {
      element.dispatchEvent(new PointerEvent(type, {...at, bubbles: true, pointerId: 1, pointerType: "mouse",
        isPrimary: true, buttons: type === "pointerdown" || (at !== from && type === "pointermove") ? 1 : 0}));
    }
  }

  function press(key) {
    note("press " + key + " in", document.activeElement);
    const event = new KeyboardEvent("keydown", {key, shiftKey: random() < 0.1, bubbles: true, cancelable: true});
    if (document.activeElement.dispatchEvent(event) && key === "Escape") {
      document.querySelector("dialog[open]")?.close();
    }
  }

  function enter(field, value) {
    note("enter " + String(value).slice(0, 30) + " in", field);
    field.value = value;
    fire(field, "input");
    fire(field, "change");
  }

  function use(element) {
    element.focus();
    if (element.matches("select")) {
      const option = pick([...element.options].filter(one => !one.disabled && !one.hidden));
      option ? enter(element, option.value) : element.blur();
    } else if (element.matches("[type=range]")) {
      enter(element, +element.min + random() * (element.max - element.min));
    } else if (element.matches("textarea, input:not([type=checkbox], [type=radio])") && !element.readOnly) {
      enter(element, pick(texts));
      random() < 0.5 ? press("Enter") : element.blur();
    } else if (element.matches("canvas, div")) {
      drag(element.querySelector("canvas") ?? element);
    } else {
      note("click", element);
      element.click();
    }
  }

  function act() {
    // The top bar is always there, and would otherwise get most of the attention.
    const within = document.querySelector("dialog[open]") ?? document.querySelector(random() < 0.02 ? "#app" : ".holder");
    const targets = [...within.querySelectorAll(CONTROLS)].filter(one => one.checkVisibility() && !one.matches(":disabled"));
    random() < 0.2 || !targets.length ? press(pick(KEYS)) : use(pick(targets));
  }

  window.monkey = {
    // Opens an address, and acts there. Returns what went wrong and the actions that led to it, or nothing.
    async act(address, actions) {
      log.push("open #" + address);
      location.hash = address;
      await frame();
      await frame();
      const notice = document.querySelector("#notice");
      if (notice.checkVisibility() && notice.innerText.includes("without the address")) {
        faults.push(notice.innerText);
      }
      for (let done = 1; done <= actions && !faults.length; done++) {
        const before = location.hash;
        act();
        // Drawing costs more than all else, and a slow device also takes several actions between two frames.
        if (done % 4 === 0 || done === actions || location.hash !== before) {
          await frame();
        }
        if (document.documentElement.dataset.page !== "running" || !document.querySelector(".holder > *")) {
          faults.push("The page shows no view.");
        }
      }
      return faults.length ? [...faults.splice(0), ...log.slice(-12)] : [];
    },
  };
}
