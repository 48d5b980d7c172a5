// Outside data has no static shape, and job files would be all casts with `unknown`.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Row = Record<string, any>;
