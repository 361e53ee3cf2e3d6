// The canvas: keeps its camera within the map, and decides when to paint.

const CLOSEST = 90;
const MARKS_PER_FRAME = 400;
const SETTLING_MS = 110;
const FLIGHT_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 320;
const ZOOM_BUTTONS = { width: 130, height: 42 }; // In the lower left corner, where no name may stand.

const withinMap = (camera) => camera.at(clamp(camera.x, extent.left, extent.right), clamp(camera.y, extent.top, extent.bottom));

class JournalMap {
  /** `onRest` is called whenever the map has been painted in full. */
  constructor(canvas, scene, onRest) {
    Object.assign(this, { canvas, scene, onRest, context: canvas.getContext("2d", { alpha: false }) });
    this.camera = new Camera(canvas.clientWidth, canvas.clientHeight).framing(extent, CLOSEST);
    new ResizeObserver(() => requestAnimationFrame(() => this.resized())).observe(canvas);
  }

  get overview() {
    return this.camera.framing(extent, CLOSEST);
  }

  get showsAll() {
    return this.camera.scale <= this.overview.scale * 1.001;
  }

  /** Where the camera is, or where it is flying to. */
  get destination() {
    return this.flight ? this.goal : this.camera;
  }

  /** A view as the address keeps it. Its zoom is 1 for the whole map, so it suits any screen. */
  viewOf({ x, y, scale }) {
    return { zoom: +(scale / this.overview.scale).toPrecision(5), x: +x.toFixed(3), y: +y.toFixed(3) };
  }

  cameraFor({ zoom, x, y }) {
    const { scale } = this.overview;
    return withinMap(this.camera.at(x, y, clamp(zoom * scale, scale, 3 * CLOSEST)));
  }

  /** Follow the canvas's size. In print, and in a notebook's hidden frame, it has none. */
  measure() {
    const { canvas, camera } = this;
    if (!canvas.clientWidth) return;
    const wasWhole = !camera.width || camera.resembles(this.overview);
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.camera = new Camera(canvas.clientWidth, canvas.clientHeight, camera.x, camera.y, camera.scale);
    if (wasWhole) this.camera = this.overview;
  }

  resized() {
    const { clientWidth, clientHeight } = this.canvas;
    if (!clientWidth || (clientWidth === this.camera.width && clientHeight === this.camera.height)) return;
    this.measure();
    this.repaint();
  }

  repaint() {
    clearTimeout(this.settling);
    if (!this.camera.width) return;
    const { labels, marks } = paint(this.context, this.camera, this.scene, ZOOM_BUTTONS);
    this.marks = marks;
    this.still = { picture: this.still?.picture ?? element("canvas", {}), camera: this.camera, labels };
    Object.assign(this.still.picture, { width: this.canvas.width, height: this.canvas.height });
    this.still.picture.getContext("2d").drawImage(this.canvas, 0, 0);
    if (this.flight) return;
    this.onRest();
    this.canvas.removeAttribute("aria-busy");
    this.resized(); // The legend may have taken back its room, and an observer sees no change that undoes itself.
  }

  /** While the camera moves the last names slide along, or the whole last picture. At rest all is painted afresh. */
  moveTo(camera) {
    this.camera = withinMap(camera);
    this.canvas.setAttribute("aria-busy", "true");
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (this.marks <= MARKS_PER_FRAME) this.sketch();
      else this.slide();
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.flight ?? this.repaint(), SETTLING_MS);
    });
  }

  sketch() {
    this.marks = paintMarks(this.context, this.camera, this.scene).marks;
    paintLabelsMoved(this.context, this.camera, this.still);
  }

  slide() {
    clear(this.context, this.camera);
    project(this.context, this.camera, this.still);
  }

  flyTo(goal) {
    const [from, began] = [this.camera, performance.now()];
    const step = () => {
      const time = Math.min(1, (performance.now() - began) / FLIGHT_MS);
      this.moveTo(from.towards(goal, 1 - (1 - time) ** 3));
      this.flight = time < 1 ? requestAnimationFrame(step) : undefined;
    };
    this.land();
    this.goal = withinMap(goal);
    step();
  }

  land() {
    cancelAnimationFrame(this.flight);
    this.flight = undefined;
  }

  pan(right, down) {
    this.land();
    this.moveTo(this.camera.moved(right, down));
  }

  /** The camera after zooming. Zooming all the way out ends at the overview. */
  zoomed(factor, left, top) {
    const [scale, overview] = [this.camera.scale * factor, this.overview];
    this.land();
    return scale <= overview.scale ? overview : this.camera.zoomed(Math.min(scale, 3 * CLOSEST), left, top);
  }

  /** A view of a part of the map with some of its surroundings. */
  around({ left, right, top, bottom }) {
    const margin = 2 + 0.1 * (right - left);
    const box = { left: left - margin, right: right + margin, top: top - margin / 2, bottom: bottom + margin / 2 };
    const camera = this.camera.framing(box, 45);
    return camera.scale > 1.2 * this.overview.scale ? camera : this.overview;
  }

  /** The journal at a pixel, or the nearest whose edge is within reach of it. */
  journalAt(left, top, reach) {
    const radius = radiusIn(this.camera, this.scene);
    let found;
    for (const journal of this.scene.largestFirst) {
      const [dx, dy] = [this.camera.screenX(journal.x) - left, this.camera.screenY(journal.y) - top];
      const distance = Math.max(0, Math.sqrt(dx * dx + dy * dy) - radius(journal));
      if (distance <= reach) [found, reach] = [journal, distance];
    }
    return found;
  }

  /** The journal or community at a pixel. Names are painted over circles, so they come first. */
  targetAt(x, y, reach) {
    const isHit = (label) => (label.look.border ? [label] : label.rows).some((box) => distance(nearestIn(box, { x, y }), { x, y }) < 1);
    const labels = this.still?.camera.resembles(this.camera) ? this.still.labels : [];
    return labels.find(isHit)?.target ?? this.journalAt(x, y, reach);
  }
}
