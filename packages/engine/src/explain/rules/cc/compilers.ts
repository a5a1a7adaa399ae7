export const COMPILERS = ['gcc', 'g++', 'cc', 'c++', 'clang', 'clang++'];

/** The compilers, and what mostly runs them. */
export const BUILDERS = [...COMPILERS, 'make', 'cmake', 'ninja'];
