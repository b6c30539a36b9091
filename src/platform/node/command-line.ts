/** The options of the `rivet` command, which are Rscript's. */
import { PLOT_FORMATS, type PlotSettings } from "../../host/plots.ts";

export const USAGE = `Usage: rivet [options] script.R [arguments]
       rivet [options] -e CODE [-e CODE]... [arguments]
       rivet [options]              a console, or run standard input
       rivet notes.Rmd              run the chunks of an .Rmd or .qmd file
       rivet render notes.Rmd       make it into one web page
       rivet check tutorial.md      see whether a tutorial's outputs come back
       rivet playground [--port N]  serve the browser playground on this computer

Options:
  -e CODE           run CODE
  --encoding=NAME   the script's encoding (default UTF-8)
  --plots DIR       where plots go when the script opens no device (default .)
  --plot-format F   svg (default), png or pdf
  --quiet, -q       no banner at the console
  --version         print the version
  --help, -h        print this text

Rivet reads no profile and saves no workspace, so it accepts --vanilla, --no-echo,
--no-save, --no-restore, --no-init-file, --no-site-file and --no-environ as they are.
`;

export interface CommandLine {
  action: "run" | "render" | "check" | "help" | "version";
  script?: string;
  expressions: string[];
  scriptArguments: string[];
  encoding: string;
  quiet: boolean;
  plots?: PlotSettings;
}

const ALREADY_SO = /^--(vanilla|slave|no-(echo|save|restore(-data|-history)?|init-file|site-file|environ))$/;

function plotFormat(name: string): PlotSettings["format"] {
  const format = PLOT_FORMATS.find((known) => known === name);
  if (format === undefined) throw new RangeError(`--plot-format must be one of ${PLOT_FORMATS.join(", ")}`);
  return format;
}

/** Throws a RangeError for an option that it does not know. */
export function parseCommandLine(words: readonly string[]): CommandLine {
  const line: CommandLine = {
    action: "run",
    expressions: [],
    scriptArguments: [],
    encoding: "utf-8",
    quiet: false,
  };
  const rest = [...words];
  if (words[0] === "render" || words[0] === "check") {
    if (words.length !== 2) throw new RangeError(`rivet ${words[0]} takes one file; try rivet --help`);
    line.action = words[0];
    rest.shift();
  }
  while (rest.length > 0 && /^-./.test(rest[0]) && rest[0] !== "--args") {
    const [, option, attached] = /^([^=]*)(?:=(.*))?$/s.exec(rest.shift() ?? "") ?? [];
    const value = () => {
      const given = attached ?? rest.shift();
      if (given === undefined) throw new RangeError(`option ${option} needs a value`);
      return given;
    };
    if (option === "-e") line.expressions.push(value());
    else if (option === "--encoding") line.encoding = value();
    else if (option === "--plots") line.plots = { ...line.plots, directory: value() };
    else if (option === "--plot-format") line.plots = { ...line.plots, format: plotFormat(value()) };
    else if (option === "--help" || option === "-h") line.action = "help";
    else if (option === "--version") line.action = "version";
    else if (option === "--quiet" || option === "-q" || option === "--silent") line.quiet = true;
    else if (!ALREADY_SO.test(option)) throw new RangeError(`unknown option ${option}; try rivet --help`);
  }
  if (rest[0] === "--args") rest.shift();
  else if (line.expressions.length === 0) line.script = rest.shift();
  return { ...line, scriptArguments: rest };
}
