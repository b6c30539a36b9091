/** Opening, choosing and closing devices. */
import { arg, builtin, type Invocation, reader, stateKey } from "../../builtin/index.ts";
import { alphaOf } from "../../drawing/colour.ts";
import { resized } from "../../drawing/page.ts";
import { colours, numbers } from "../../graphics/aesthetics.ts";
import { currentDevice, DEVICES, Device, NULL_DEVICE } from "../../graphics/devices.ts";
import {
  FILE_FORMATS,
  type FileSettings,
  filePerPage,
  numberedPath,
  type PageOutput,
  singleFile,
} from "../../graphics/outputs.ts";
import { directoryName, expandPath } from "../../io/paths.ts";
import { Environment, integerVector, NULL, namesAttribute, type Value } from "../../values/index.ts";

const MOST_PIXELS = 2 ** 28;

const sheet = reader((value, name, call) => {
  const [x, y, width, height] = numbers.read(value, name, call);
  return { x, y, width, height };
});

function fileOutput(file: string, isSingle: boolean, settings: FileSettings, call: Invocation): PageOutput {
  const { host } = call.interpreter;
  const expanded = expandPath(file, host);
  // The file is written later, perhaps after `setwd()`.
  const folder = /^([a-z]:)?[/\\]/i.test(expanded) ? "" : `${host.files.workingDirectory()}/`;
  const pathOf = (page: number) => folder + numberedPath(expanded, page);
  if (file === "" || host.files.status(directoryName(pathOf(1)))?.kind !== "directory") {
    call.fail(`cannot open file '${file}'`);
  }
  return isSingle ? singleFile(pathOf(1), settings, host) : filePerPage(pathOf, settings, host);
}

export const openDevice = builtin(
  `.openDevice(name, width, height, bg, file = NULL, format = NULL, onefile = FALSE, resolution = 72,
    quality = 75, title = "", sheet = NULL)`,
  {
    help: "Open a device of a size in inches. With no format it is a default device; with no file it keeps nothing.",
    args: {
      name: arg.string,
      width: arg.number,
      height: arg.number,
      bg: colours,
      file: arg.nullable(arg.string),
      format: arg.nullable(arg.choice(...FILE_FORMATS)),
      onefile: arg.flag,
      resolution: arg.number,
      quality: arg.number,
      title: arg.string,
      sheet: arg.nullable(sheet),
    },
    run({ name, width, height, bg, file, format, onefile, ...settings }, call) {
      const isVector = format === undefined || ["svg", "pdf", "postscript"].includes(format);
      const pixels = width * height * (isVector ? 1 : settings.resolution ** 2);
      if (!(width > 0 && height > 0 && pixels < MOST_PIXELS)) call.fail("invalid 'width' or 'height'");
      const devices = call.state(DEVICES);
      let output: PageOutput = devices.defaultOutput;
      if (format)
        output = file === undefined ? { add() {} } : fileOutput(file, onefile, { format, ...settings }, call);
      const state = Environment.create(call.interpreter.empty);
      devices.add(new Device(name, width * 72, height * 72, bg[0], state, output));
    },
  },
);

export const deviceState = builtin(".deviceState()", {
  help: "The environment that belongs to the current device, which is opened if need be.",
  args: {},
  run: (_, call) => currentDevice(call).state,
});

export const newPage = builtin(".newPage(bg = NULL)", {
  help: "Finish the current page and begin another.",
  args: { bg: arg.nullable(colours) },
  run({ bg }, call) {
    const device = currentDevice(call);
    device.newPage(bg?.[0] ?? device.background);
  },
});

function described(numbers: readonly number[], call: Invocation): Value {
  const { open } = call.state(DEVICES);
  return integerVector(
    numbers,
    namesAttribute(numbers.map((number) => open.get(number)?.name ?? "null device")),
  );
}

export const deviceNumbers = [
  builtin("dev.cur()", {
    help: "The number and name of the current device.",
    args: {},
    run: (_, call) => described([call.state(DEVICES).current], call),
  }),
  builtin("dev.list()", {
    help: "The numbers and names of the open devices.",
    args: {},
    run(_, call) {
      const { numbers } = call.state(DEVICES);
      return numbers.length > 0 ? described(numbers, call) : NULL;
    },
  }),
  builtin("dev.set(which = grDevices::dev.next())", {
    help: "Make a device the current one.",
    args: { which: arg.wholeNumber },
    run({ which }, call) {
      const devices = call.state(DEVICES);
      const { numbers } = devices;
      if (which === NULL_DEVICE || numbers.length === 0) call.invoke("grDevices::dev.new", []);
      else devices.current = numbers.find((number) => number >= which) ?? numbers[0];
      return described([devices.current], call);
    },
  }),
  builtin("dev.off(which = grDevices::dev.cur())", {
    help: "Close a device, which completes its file.",
    args: { which: arg.wholeNumber },
    run({ which }, call) {
      if (which === NULL_DEVICE) call.fail("cannot shut down device 1 (the null device)");
      const devices = call.state(DEVICES);
      devices.close(which);
      return described([devices.current], call);
    },
  }),
];

const RECORDINGS = stateKey(() => new WeakMap<Environment, NonNullable<Device["page"]>>());

export const recordings = [
  builtin(".recordPage()", {
    help: "A token for the current page as it is now.",
    args: {},
    run(_, call) {
      const { page } = currentDevice(call);
      const token = Environment.create(call.interpreter.empty);
      if (page !== null) call.state(RECORDINGS).set(token, { ...page, shapes: [...page.shapes] });
      return token;
    },
  }),
  builtin(".replayPage(token)", {
    help: "Begin a page that holds a recorded one, stretched to fit.",
    args: { token: arg.environment },
    run({ token }, call) {
      const page =
        call.state(RECORDINGS).get(token) ?? call.fail("the recording holds no plot of this session");
      const device = currentDevice(call);
      const background = alphaOf(page.background) > 0 ? page.background : device.background;
      device.newPage(background, resized(page, device.width, device.height).shapes);
    },
  }),
];
