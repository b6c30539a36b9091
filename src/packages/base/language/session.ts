/** The running session: facts about it, pausing it and ending it. */
import { arg, builtin, invalidValue } from "../../../builtin/index.ts";
import { Quit } from "../../../runtime/jumps.ts";
import { attributesOf, characterVector, doubleVector, isFunction } from "../../../values/index.ts";

export const interactive = builtin("interactive()", {
  help: "Tell whether a person is at the console.",
  args: {},
  run: (_, call) => call.interpreter.host.terminal.interactive,
});

export const commandArgs = builtin("commandArgs(trailingOnly = FALSE)", {
  help: "Get the words of the command line.",
  args: { trailingOnly: arg.flag },
  run({ trailingOnly }, call) {
    const words = call.interpreter.host.commandArguments;
    return characterVector(words.slice(trailingOnly ? words.indexOf("--args") + 1 || words.length : 0));
  },
});

export const processTime = builtin("proc.time()", {
  help: "Get the time that this process has used.",
  args: {},
  run(_, call) {
    const { user, system, elapsed } = call.interpreter.host.clock.usage();
    const names = characterVector(["user.self", "sys.self", "elapsed", "user.child", "sys.child"]);
    const seconds = [user, system, elapsed, 0, 0].map((time) => Math.round(1000 * time) / 1000);
    return doubleVector(seconds, attributesOf({ names, class: "proc_time" }));
  },
});

export const sleep = builtin("Sys.sleep(time)", {
  help: "Wait for a number of seconds.",
  args: { time: arg.number },
  run({ time }, call) {
    if (!(time >= 0)) call.fail(invalidValue("time"));
    const { clock, terminal } = call.interpreter.host;
    terminal.flush();
    for (const end = clock.now() + time; clock.now() < end; call.checkpoint())
      clock.sleep(Math.min(end - clock.now(), 0.02));
  },
});

export const quitters = ["quit", "q"].map((name) =>
  builtin(`${name}(save = "default", status = 0, runLast = TRUE)`, {
    help: "End the session.",
    args: { save: arg.choice("default", "no", "yes", "ask"), status: arg.wholeNumber, runLast: arg.flag },
    run({ save, status, runLast }, call) {
      const last = call.interpreter.global.get(".Last");
      if (runLast && last !== undefined && isFunction(last)) call.invoke(last, []);
      if (save === "yes") call.invoke("save.image", []);
      throw new Quit(status);
    },
  }),
);
