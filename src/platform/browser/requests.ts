/** Synchronous requests, since the interpreter cannot wait for a promise. */
import { HostError } from "../../host/files.ts";
import type { HttpResponse } from "../../host/network.ts";

/** Only a worker may ask synchronously for bytes, so they come as text with one character for each. */
export function requestNow(
  url: string | URL,
  headers: readonly (readonly [string, string])[] = [],
): HttpResponse {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    for (const [name, value] of headers)
      if (name.toLowerCase() !== "user-agent") request.setRequestHeader(name, value);
    request.send();
  } catch {
    throw new HostError(
      "the browser could not fetch it, perhaps because the site does not allow other pages to",
    );
  }
  const { status, statusText, responseText } = request;
  const body = new Uint8Array(responseText.length);
  for (let index = 0; index < body.length; index++) body[index] = responseText.charCodeAt(index);
  return { status, statusText, contentType: request.getResponseHeader("content-type") ?? "", body };
}
