// A folder under src/ imports only from the layers before its own. See docs/architecture.md.
const LAYERS = [
  "numeric",
  "text",
  "drawing",
  "host",
  "values",
  "syntax",
  "ops",
  "runtime",
  "builtin",
  "printing",
  "io",
  "tables",
  "models",
  "graphics",
  "packages",
  "frontend",
  "platform",
];

const layering = LAYERS.slice(0, -1).map((layer, index) => ({
  name: `${layer}-imports-only-earlier-layers`,
  from: { path: `^src/${layer}/` },
  to: { path: `^src/(${LAYERS.slice(index + 1).join("|")})/` },
}));

module.exports = {
  forbidden: [
    ...layering,
    { name: "no-cycles", from: {}, to: { circular: true } },
    {
      name: "only-platform-uses-node",
      from: { pathNot: "^src/platform/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "packages-are-independent",
      from: { path: "^src/packages/([^/]+)/" },
      to: { path: "^src/packages/", pathNot: "^src/packages/$1/" },
    },
  ].map((rule) => ({ ...rule, severity: "error" })),
  options: { exclude: "node_modules", tsConfig: { fileName: "tsconfig.json" } },
};
