/** A content security policy that lets an entry run and draw, and load nothing. */
export const OFFLINE_POLICY = `default-src 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'none'`;
