// Numbers, dates and labels as readers see them.

export const KINDS = {
  person: "Named person",
  organization: "Organization",
  document: "Document",
  anonymous: "Anonymous",
  group: "Vague group",
};

export const STANCES = {
  asserts: "Asserts",
  confirms: "Confirms",
  denies: "Denies",
  declines: "Declines",
  unreachable: "Not reached",
};

export const SECTORS = {
  government: "Government",
  politics: "Politics",
  justice: "Justice",
  business: "Business",
  expert: "Experts",
  advocacy: "Advocacy",
  media: "Media",
  culture: "Culture",
  public: "The public",
};

export const ANONYMITIES = {
  granted: "Granted",
  insider: "Insider",
  spokesperson: "Spokesperson",
  incidental: "Incidental",
};

export const number = (value) => value.toLocaleString("en");

export const noun = (count, one, many = `${one}s`) => (count === 1 ? one : many);

export const counted = (count, one, many) => `${number(count)} ${noun(count, one, many)}`;

/** YYYY-MM-DD or YYYY-MM in words. */
export function dateInWords(date, month = "long") {
  if (!date) return "Date unknown";
  const day = date.length > 7 ? "numeric" : undefined;
  return new Date(date).toLocaleDateString("en-GB", { day, month, year: "numeric", timeZone: "UTC" });
}

export function dateRange(first, last) {
  if (!first) return null;
  return first === last ? dateInWords(first) : `${dateInWords(first)} to ${dateInWords(last)}`;
}
