/** Something that may be right or wrong, but that the optimiser does not follow. The message is a clause. */
export class Unreadable extends Error {
  constructor(
    message: string,
    /** In the shader's text. */
    readonly offset: number,
  ) {
    super(message);
  }
}
