export const count = (number: number): string =>
  String(Math.round(number)).replace(/\B(?=(?:\d{3})+$)/g, ",");

export const duration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** In cents, or in two digits where those would show nothing. */
export function dollars(usd: number): string {
  const size = Math.abs(usd);
  return `$${usd.toFixed(size < 1e-7 ? 2 : Math.max(2, 1 - Math.floor(Math.log10(size))))}`;
}
