/** The time zone database's abbreviations for standard and summer time, by the name that `Intl` gives. */
const ABBREVIATIONS: Readonly<Record<string, string>> = {
  Alaska: "AKST AKDT",
  "American Samoa": "SST",
  Atlantic: "AST ADT",
  "Australian Central": "ACST ACDT",
  "Australian Eastern": "AEST AEDT",
  "Australian Western": "AWST AWDT",
  British: "BST",
  Central: "CST CDT",
  "Central Africa": "CAT",
  "Central European": "CET CEST",
  "Central Indonesia": "WITA",
  Chamorro: "ChST",
  China: "CST CDT",
  "Coordinated Universal": "UTC",
  Cuba: "CST CDT",
  "East Africa": "EAT",
  Eastern: "EST EDT",
  "Eastern European": "EET EEST",
  "Eastern Indonesia": "WIT",
  "Greenwich Mean": "GMT BST",
  "Hawaii-Aleutian": "HST HDT",
  "Hong Kong": "HKT HKST",
  India: "IST",
  Irish: "IST",
  Israel: "IST IDT",
  Japan: "JST JDT",
  Korean: "KST KDT",
  "Mexican Pacific": "MST MDT",
  Moscow: "MSK MSD",
  Mountain: "MST MDT",
  "New Zealand": "NZST NZDT",
  Newfoundland: "NST NDT",
  Pacific: "PST PDT",
  Pakistan: "PKT PKST",
  Philippine: "PST PDT",
  Samoa: "SST",
  "South Africa": "SAST",
  Taipei: "CST CDT",
  Taiwan: "CST CDT",
  "West Africa": "WAT",
  "Western European": "WET WEST",
  "Western Indonesia": "WIB",
  Yukon: "MST",
};

/** "CEST" for "Central European Summer Time". Undefined where the database has only a number, as "+08". */
export function abbreviateZoneName(longName: string): string | undefined {
  const [, region = "", season] = /^(.*?)(?: (Standard|Daylight|Summer))? Time$/.exec(longName) ?? [];
  const choices = ABBREVIATIONS[region]?.split(" ");
  return choices?.at(season === "Daylight" || season === "Summer" ? -1 : 0);
}
