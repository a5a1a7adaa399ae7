// The same on x86-64 and arm64, and missing from `fs.constants`.
export const O_ACCMODE = 0o3;
export const O_CLOEXEC = 0o2000000;
export const O_PATH = 0o10000000;
export const AT_FDCWD = -100;
