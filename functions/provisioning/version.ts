/** Major, minor and patch. */
export type Version = readonly [number, number, number];

export function parseVersion(text: string): Version | undefined {
  const match = /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:[-+].*)?$/.exec(text);
  return match ? [Number(match[1]), Number(match[2]), Number(match[3] ?? 0)] : undefined;
}

/** False for text that is no version, such as `latest`. */
export function isOlder(text: string, [major, minor, patch]: Version): boolean {
  const version = parseVersion(text);
  return version !== undefined && (version[0] - major || version[1] - minor || version[2] - patch) < 0;
}
