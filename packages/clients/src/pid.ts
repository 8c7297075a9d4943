export const parsePid = (text = ""): number | undefined =>
  /^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined;
