/** A content security policy that lets an entry run and draw, and load nothing. */
export const OFFLINE_POLICY = `default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'`;

/** The same, for an entry that may fetch its own file. */
export const SELF_POLICY: string = OFFLINE_POLICY.replace('default-src', `default-src 'self'`);
