/** pi puts the whole text of a skill, or of a file that is named with `@`, before what the user typed. */
export function piTypedText(prompt: string): string {
  const tag = prompt.match(/^<(skill|file) name="/)?.[1];
  const end = tag ? prompt.lastIndexOf(`</${tag}>`) : -1;
  return end < 0 ? prompt : prompt.slice(end + `</${tag}>`.length).trim();
}
