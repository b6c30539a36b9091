/** Graphics devices. Each collects shapes on its current page and hands finished pages to an output. */
import { type Invocation, stateKey } from "../builtin/index.ts";
import type { Colour } from "../drawing/colour.ts";
import type { Page, Rectangle, Shape } from "../drawing/page.ts";
import type { Interpreter } from "../runtime/interpreter.ts";
import type { Environment } from "../values/index.ts";
import { DefaultOutput, type PageOutput } from "./outputs.ts";

export class Device {
  page: Page | null = null;
  pageCount = 0;
  private clip: Rectangle | null = null;
  private previewed = 0;

  constructor(
    readonly name: string,
    readonly width: number,
    readonly height: number,
    readonly background: Colour,
    /** Where R code keeps what belongs to this device, such as `par()`. */
    readonly state: Environment,
    private readonly output: PageOutput,
  ) {}

  get shapes(): Shape[] {
    return (this.page ?? this.newPage(this.background)).shapes;
  }

  newPage(background: Colour, shapes: Shape[] = []): Page {
    this.finishPage();
    this.pageCount++;
    this.page = { width: this.width, height: this.height, background, shapes };
    return this.page;
  }

  /** Takes the left, right, bottom and top. */
  clipTo([left, right, bottom, top]: Iterable<number>): void {
    const [width, height] = [Math.abs(right - left), Math.abs(top - bottom)];
    if (!Number.isFinite(width + height)) throw new RangeError("invalid clipping region");
    const area = { x: Math.min(left, right), y: Math.min(bottom, top), width, height };
    const { clip, shapes } = this;
    if (clip?.x === area.x && clip.y === area.y && clip.width === area.width && clip.height === area.height)
      return;
    if (shapes.at(-1)?.kind === "clip") shapes.pop();
    shapes.push({ kind: "clip", ...area });
    this.clip = area;
  }

  preview(): void {
    if (this.page === null || this.page.shapes.length === this.previewed) return;
    this.previewed = this.page.shapes.length;
    this.output.preview?.(this.page);
  }

  close(): void {
    this.finishPage();
    this.output.close?.();
  }

  private finishPage(): void {
    const { page } = this;
    this.page = null;
    this.clip = null;
    this.previewed = 0;
    if (page !== null) this.output.add(page);
  }
}

/** R's number for "no device". */
export const NULL_DEVICE = 1;
const MOST_DEVICES = 63;

export class Devices {
  readonly open = new Map<number, Device>();
  readonly defaultOutput: DefaultOutput;
  current = NULL_DEVICE;

  constructor(private readonly interpreter: Interpreter) {
    this.defaultOutput = new DefaultOutput(interpreter.host);
    interpreter.finalisers.push(() => this.defaultOutput.report());
    interpreter.afterCommand.push(() => this.open.get(this.current)?.preview());
  }

  get numbers(): number[] {
    return [...this.open.keys()].sort((first, second) => first - second);
  }

  add(device: Device): void {
    if (this.open.size >= MOST_DEVICES - 1) throw new RangeError("too many open devices");
    let number = NULL_DEVICE + 1;
    while (this.open.has(number)) number++;
    this.open.set(number, device);
    this.current = number;
    // One finaliser each, so that a file that cannot be written does not cost the others.
    this.interpreter.finalisers.push(() => this.close(number));
  }

  close(number: number): void {
    const device = this.open.get(number);
    this.open.delete(number);
    const { numbers } = this;
    if (number === this.current)
      this.current = numbers.find((other) => other > number) ?? numbers[0] ?? NULL_DEVICE;
    device?.close();
  }
}

export const DEVICES = stateKey((interpreter) => new Devices(interpreter));

/** The device to draw on, which is a new default one if none is open. */
export function currentDevice(call: Invocation): Device {
  const devices = call.state(DEVICES);
  if (devices.current === NULL_DEVICE) call.invoke("grDevices::dev.new", []);
  return (
    devices.open.get(devices.current) ??
    call.fail('no active device and default getOption("device") is invalid')
  );
}
