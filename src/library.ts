export * from './audit';
export * from './gate';
export * from './guard';
export * from './mail';
export * from './readback';
export { Problem } from './problem';
