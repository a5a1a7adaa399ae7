/** The files of a clone on `main`, for the rules' examples. */
export const CLONE = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.git/config': '[remote "origin"]\n',
  '.git/refs/heads/feature': '',
  '.git/packed-refs': '1a refs/heads/main\n1a refs/remotes/origin/main\n',
};
