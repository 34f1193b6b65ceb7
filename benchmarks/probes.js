// Stopwatches inside the page. A paint is over when a task queued from its animation frame runs.

window.probe = {
  moves: [],
  afterPaint: (then) =>
    requestAnimationFrame(() => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => then(performance.now());
      channel.port2.postMessage(0);
    }),

  // From the pointer event that causes a redraw, to the paint after a canvas or an element has changed.
  time(cause, watched) {
    let pending = null;
    addEventListener(cause, (event) => (pending = { input: event.timeStamp, handled: performance.now() }), true);
    const changed = (nodes) => {
      if (!pending || !nodes.some((node) => (node.closest ? node : node.parentElement)?.closest(watched))) return;
      const { input, handled } = pending;
      pending = null;
      probe.afterPaint((painted) => probe.moves.push({ latency: painted - input, work: painted - handled }));
    };
    const { clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
      changed([this.canvas]);
      clearRect.apply(this, box);
    };
    const changes = new MutationObserver((records) => changed(records.map(({ target }) => target)));
    changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  },

  // Moves a held slider on every frame, and gives the frames a second.
  sweep: (slider, seconds) =>
    new Promise((done) => {
      let frames = 0;
      const [began, min, max] = [performance.now(), Number(slider.min), Number(slider.max)];
      const step = () => {
        const elapsed = (performance.now() - began) / 1000;
        if (elapsed > seconds) return done(frames / elapsed);
        slider.value = min + (max - min) * (0.5 + 0.4 * Math.sin(++frames / 7));
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        requestAnimationFrame(step);
      };
      requestAnimationFrame(step);
    }),

  firstChart: new Promise((done) => {
    const look = () => (document.querySelector(".marks") ? probe.afterPaint(done) : setTimeout(look, 4));
    setTimeout(look);
  }),
};
