(() => {
  const [back, play, next, scrub] = ["back", "play", "next", "scrub"].map(
    (id) => document.getElementById(id));
  const frames = document.querySelectorAll(".frame");
  const lines = document.querySelectorAll(".line");
  const turns = [...frames].map((frame) => Number(frame.dataset.turn));
  const last = frames.length - 1;
  let now = 0;
  let timer = null;

  function toggle() {
    [play.textContent, play.dataset.other] = [play.dataset.other, play.textContent];
    if (timer) {
      clearInterval(timer);
      timer = null;
    } else {
      if (now === last) show(0);
      timer = setInterval(() => show(now + 1), 1100);
    }
  }

  function show(wanted) {
    for (const list of [frames, lines]) list[now].classList.remove("now");
    now = Math.max(0, Math.min(last, wanted));
    for (const list of [frames, lines]) list[now].classList.add("now");
    scrub.value = now;
    back.disabled = now === 0;
    next.disabled = now === last;
    if (timer && now === last) toggle();
    if (turns[now] !== turnOf(location.hash)) note("replaceState", turns[now]);
  }

  function note(how, turn) {
    try {
      history[how](null, "", `#${turn}`);
    } catch {} // A page in a notebook's frame has no address of its own.
  }

  function turnOf(hash) {
    return /^#\d+$/.test(hash) ? Number(hash.slice(1)) : null;
  }

  function goTo(turn) {
    if (timer) toggle();
    const first = turns.findIndex((other) => other >= turn);
    show(first < 0 ? last : first);
  }

  for (const link of document.querySelectorAll("a")) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      note("pushState", turnOf(link.hash));
      goTo(turnOf(link.hash));
      scrollTo(0, 0);
    };
  }
  onhashchange = () => goTo(turnOf(location.hash) ?? turns[now]);
  back.onclick = () => show(now - 1);
  next.onclick = () => show(now + 1);
  play.onclick = toggle;
  scrub.oninput = () => show(Number(scrub.value));
  document.onkeydown = (event) => {
    const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
    if (to !== undefined && !event.altKey && !event.metaKey) {
      event.preventDefault();
      show(to);
    }
  };
  goTo(turnOf(location.hash) ?? Number(document.querySelector("nav").dataset.turn));
})();
