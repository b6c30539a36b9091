/** HTTP and HTTPS. */

export interface HttpRequest {
  readonly url: string;
  readonly headers: readonly (readonly [string, string])[];
  /** Seconds for the whole transfer. */
  readonly timeout: number;
  /** Called several times a second, with a null total until it is known. Throwing stops the transfer. */
  onProgress(received: number, total: number | null): void;
}

export interface HttpResponse {
  readonly status: number;
  readonly statusText: string;
  readonly contentType: string;
  readonly body: Uint8Array;
}

export interface Network {
  /** Follows redirects. Throws a `HostError` unless a complete response arrives. */
  get(request: HttpRequest): HttpResponse;
}
