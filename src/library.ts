export { answerMail, type AnswerInput, type AnswerResult } from './answer-mail';
export { type Frame, FRAMES } from './drafting/frames';
export * from './audit';
export * from './gate';
export * from './guard';
export * from './mail';
export * from './readback';
export { Problem } from './problem';
