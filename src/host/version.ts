export const RIVET_VERSION = "0.1.0";
/** The release of GNU R whose behaviour Rivet follows. */
export const R_VERSION = "4.5.3";
