import {
  BufferAttribute,
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  Points,
  PointsMaterial,
  Scene,
  type Vector3,
} from "three";
import { bytesOf, type PackedShape, pointsOf, type ViewData } from "./data.ts";
import { colorOf } from "./scale.ts";

type Drawn = Mesh<BufferGeometry, MeshLambertMaterial> | Points<BufferGeometry, PointsMaterial>;

const SELECTED = "#ffd400";

function drawnOf(shape: PackedShape, color: ColorRepresentation, pointSize: number): Drawn {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(pointsOf(shape), 3));
  if (shape.corners === "") {
    return new Points(geometry, new PointsMaterial({ color, size: pointSize }));
  }
  geometry.setIndex(new BufferAttribute(new Uint16Array(bytesOf(shape.corners)), 1));
  return new Mesh(
    geometry,
    new MeshLambertMaterial({ color, flatShading: true, side: DoubleSide }),
  );
}

/** What one view shows, as three.js draws it. */
export class Content {
  readonly scene = new Scene();
  readonly models: Drawn[];
  private readonly scan: Drawn;
  private readonly highlights: Drawn;

  constructor(private readonly data: ViewData) {
    const count = (data.scan.points.length * 3) / 4 / 6;
    const pointSize = Math.min((data.isScene ? 5 : 2.2) / Math.sqrt(count + 1), 0.05);
    this.scan = drawnOf(data.scan, data.scale ? "white" : "#8b95a3", pointSize);
    this.highlights = drawnOf(data.highlights, "#a31ad6", 0.07);
    this.models = data.models.map((shape, i) => drawnOf(shape, this.colorOfModel(i), 0.03));
    this.scene.add(this.scan, this.highlights, ...this.models);
    this.scene.background = new Color("#f5f7fa");

    const scale = data.scale;
    if (!scale) return;
    const colors = Array.from(new Int8Array(bytesOf(scale.levels))).flatMap((level) =>
      colorOf(level, scale).toArray(),
    );
    this.scan.geometry.setAttribute("color", new BufferAttribute(new Float32Array(colors), 3));
    this.scan.material.vertexColors = true;
  }

  /** A dent lies within the model, which must not hide it. Grown about the eye, the model looks the
   * same but is farther away. */
  setBackFrom(eye: Vector3): void {
    const growth = this.data.scale ? 0.025 : 0;
    for (const model of this.models) {
      model.scale.setScalar(1 + growth);
      model.position.copy(eye).multiplyScalar(-growth);
    }
  }

  /** Makes one of a scene's objects stand out. */
  select(object: number | undefined): void {
    this.models.forEach(({ material }, i) => {
      material.color.set(this.data.isScene && i === object ? SELECTED : this.colorOfModel(i));
    });
  }

  dispose(): void {
    for (const { geometry, material } of [this.scan, this.highlights, ...this.models]) {
      geometry.dispose();
      material.dispose();
    }
  }

  private colorOfModel(position: number): Color {
    const goldenTurn = 0.382;
    return this.data.isScene
      ? new Color().setHSL(0.58 + goldenTurn * position, 0.55, 0.3)
      : new Color("#a9b4c2");
  }
}
