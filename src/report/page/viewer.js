// Draws each canvas's scan and models with a depth buffer of its own, since a page may have more
// views than a browser has WebGL contexts. scene_view.cpp writes the data.
"use strict";

const FULL = 32767;
const MODEL = [214, 208, 196], ON_MODEL = [31, 111, 191], OFF_MODEL = [235, 118, 44];
const BACKDROP = [176, 184, 196];

function decode(text, Type) {
  return new Type(Uint8Array.from(atob(text), (c) => c.charCodeAt(0)).buffer);
}

// Column, row and depth of each point, in pixels.
function project(points, {yaw, pitch, zoom}, {width, height}) {
  const scale = zoom * height / 2 / FULL;
  const [cy, sy, cp, sp] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
  const out = new Float32Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    const x = cy * points[i] - sy * points[i + 2], z = sy * points[i] + cy * points[i + 2];
    out[i] = width / 2 + scale * x;
    out[i + 1] = height / 2 + scale * (cp * points[i + 1] - sp * z);
    out[i + 2] = scale * (sp * points[i + 1] + cp * z);
  }
  return out;
}

class Picture {
  constructor({width, height}) {
    Object.assign(this, {width, height});
    this.image = new ImageData(width, height);
    this.depth = new Float32Array(width * height).fill(Infinity);
  }

  pixel(x, y, z, colour, light) {
    const at = y * this.width + x;
    if (x < 0 || x >= this.width || !(z < this.depth[at])) return;
    this.depth[at] = z;
    for (let k = 0; k < 3; ++k) this.image.data[4 * at + k] = colour[k] * light;
    this.image.data[4 * at + 3] = 255;
  }

  // `lift` brings points towards the eye, so that those on a surface are not lost in it.
  dots(points, colour, lift) {
    for (let i = 0; i < points.length; i += 3) {
      const x = Math.round(points[i]), y = Math.round(points[i + 1]);
      for (let k = 0; k < 4; ++k)
        this.pixel(x - (k & 1), y - (k >> 1), points[i + 2] - lift, colour, 1);
    }
  }

  triangle(p, a, b, c) {
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
    const area = ux * vy - uy * vx;
    if (area === 0) return;
    const light = 0.5 + 0.5 * Math.abs(area) / Math.hypot(uy * vz - uz * vy, uz * vx - ux * vz, area);
    const span = (k, size) => [Math.max(0, Math.ceil(Math.min(p[a + k], p[b + k], p[c + k]))),
                               Math.min(size - 1, Math.max(p[a + k], p[b + k], p[c + k]))];
    const [left, right] = span(0, this.width), [top, bottom] = span(1, this.height);
    for (let y = top; y <= bottom; ++y) {
      for (let x = left; x <= right; ++x) {
        const s = ((x - p[a]) * vy - (y - p[a + 1]) * vx) / area;
        const t = ((y - p[a + 1]) * ux - (x - p[a]) * uy) / area;
        if (s >= 0 && t >= 0 && s + t <= 1) this.pixel(x, y, p[a + 2] + s * uz + t * vz, MODEL, light);
      }
    }
  }
}

function draw(canvas, scene, view) {
  const picture = new Picture(canvas);
  const lift = 4 * view.zoom;
  for (const {points, corners} of scene.models) {
    const p = project(points, view, canvas);
    for (let i = 0; i < corners.length; i += 3)
      picture.triangle(p, 3 * corners[i], 3 * corners[i + 1], 3 * corners[i + 2]);
    if (corners.length === 0) picture.dots(p, MODEL, 0);
  }
  picture.dots(project(scene.off, view, canvas), scene.cluttered ? BACKDROP : OFF_MODEL, lift);
  picture.dots(project(scene.on, view, canvas), ON_MODEL, lift);
  canvas.getContext("2d").putImageData(picture.image, 0, 0);
}

function start(canvas) {
  const data = JSON.parse(canvas.dataset.scene);
  const scene = {
    cluttered: data.cluttered,
    on: decode(data.on, Int16Array),
    off: decode(data.off, Int16Array),
    models: data.models.map((model) => ({points: decode(model.points, Int16Array),
                                         corners: decode(model.corners, Uint16Array)})),
  };
  const view = {yaw: 0.45, pitch: 0.2, zoom: 1.05};
  const move = (right, down, factor = 1) => {
    view.yaw += right;
    view.pitch += down;
    view.zoom = Math.min(30, Math.max(0.3, view.zoom * factor));
    draw(canvas, scene, view);
  };
  const keys = {ArrowLeft: [-0.1, 0], ArrowRight: [0.1, 0], ArrowUp: [0, -0.1], ArrowDown: [0, 0.1],
                "+": [0, 0, 1.2], "-": [0, 0, 1 / 1.2]};
  canvas.onpointerdown = (event) => canvas.setPointerCapture(event.pointerId);
  canvas.onpointermove = (event) => {
    if (event.buttons) move(event.movementX / 120, event.movementY / 120);
  };
  canvas.onwheel = (event) => {
    if (document.activeElement !== canvas) return;  // Until it is clicked, the page scrolls.
    event.preventDefault();
    move(0, 0, event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };
  canvas.onkeydown = (event) => {
    if (!keys[event.key] || event.ctrlKey) return;
    event.preventDefault();
    move(...keys[event.key]);
  };
  move(0, 0);
}

const watcher = new IntersectionObserver((entries) => {
  for (const {target} of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    start(target);
  }
}, {rootMargin: "400px"});
document.querySelectorAll("canvas").forEach((canvas) => watcher.observe(canvas));
