/** For each kind of font, the CSS families that have its metrics, and then the nearest that systems offer. */
export const CSS_FAMILIES = {
  sans: "Helvetica, Arial, Arimo, 'Liberation Sans', sans-serif",
  serif: "Times, 'Times New Roman', 'Liberation Serif', 'DejaVu Serif', serif",
  mono: "Courier, 'Courier New', 'Liberation Mono', 'DejaVu Sans Mono', monospace",
};
