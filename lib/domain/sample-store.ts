export const SAMPLE_STORE = "sample";
