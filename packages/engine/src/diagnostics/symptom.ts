/**
 * English signs are matched at the start of a word, and Korean ones anywhere, since particles attach to them.
 * A narrow topic is listed beside the broad one that it implies.
 */
const SIGNS: [topics: string, english: string, korean: string][] = [
  [
    'disk',
    'disks?\\b|storage|file ?system|volume|partition|mount|d[fu]\\b|fs\\b|deleted|writ(?:e|es|ing) fail|can(?:not|.?t) write',
    '디스크|저장|파티션|볼륨|마운트|파일 ?시스템',
  ],
  [
    'space disk',
    '(?<!heap |swap |address )space\\b|enospc|quota|(?:disk|storage|system|volume|partition|fs|var|tmp|home|root) .{0,12}(?:full|fill|usage|pressure)|(?:full|out of|low) disk',
    '용량|공간|디스크.{0,4}(?:가득|꽉|풀|부족|사용)',
  ],
  ['inodes disk', 'inode|filesystem .{0,20}files\\b', '아이노드'],
  ['read-only disk', 'read.?only|erofs|writ(?:e|es|ing) fail|can(?:not|.?t) write', '읽기 ?전용|쓰기 ?(?:실패|불가)'],
  [
    'io',
    'i/?o\\b|iowait|iops|fsync|slow disk|disk (?:is )?(?:slow|busy|latency|saturat|util)',
    '입출력|디스크.{0,3}(?:느|지연)',
  ],
  ['memory', 'mem\\b|memory|ram\\b|rss\\b|heap|enomem', '메모리|(?<![가-힣])램'],
  ['oom memory', 'oom|out of memory|killed|137\\b', '강제 ?종료|메모리.{0,3}부족'],
  ['swap memory', 'swap|thrash', '스왑|스와핑'],
  [
    'cpu',
    'cpu|load\\b(?! balanc)|processor|steal|run ?queue|spin|fans?\\b|hog',
    '씨피유|부하|(?<!업|다운)로드(?! ?밸)|프로세서',
  ],
  ['throttle cpu', 'throttl', '스로틀|쓰로틀'],
  ['slow', 'slow|latenc|lag|sluggish|p9\\d|response time|performance', '느[리려린림립]|지연|버벅|렉'],
  [
    'hang',
    'hang|hung|stuck|freez|frozen|unrespons|not respond|block|d.state|nfs|fuse|stale',
    '멈[추춰춤췄]|먹통|응답.{0,3}(?:없|안)',
  ],
  ['fd', 'fds?\\b|descriptor|open files|e[mn]file|ulimit|nofile|file handle', '디스크립터|열린 ?파일|파일 ?핸들'],
  ['process', 'process(?:es)?\\b', '프로세스'],
  ['pids process', 'pids?\\b|fork|thread|nproc|temporarily unavailable|too many proc', '스레드|쓰레드|포크'],
  ['zombie process', 'zombie|defunct', '좀비'],
  [
    'network',
    'net\\b|network|tcp|udp|socket|conn(?:ect|track|s?\\b)|econn|ports?\\b|packet|retrans|listen|backlog|close.wait|time.wait|time.?out|timed out|refused|50[234]\\b|5xx|http|web\\b|gateway|requested address',
    '네트워크|연결|접속|포트|소켓|패킷|타임아웃|통신',
  ],
  [
    'route network',
    'unreach|enetunreach|route|routing|internet|offline|no network|network (?:is )?down|can(?:not|.?t) reach',
    '라우[트팅]|인터넷|게이트웨이|네트워크.{0,3}(?:안|끊|불가)',
  ],
  [
    'dns network',
    'dns|resol[vu]|nameserver|enotfound|eai.again|unknown host|lookup',
    '도메인|네임 ?서버|이름.{0,3}(?:해석|확인)',
  ],
  ['port-taken network', 'in use|eaddrinuse|taken|already (?:bound|allocated)|bind', '사용 ?중|점유|포트.{0,3}충돌'],
  [
    'service',
    'service|unit|systemd|daemon|crash|restart|down\\b|died|dead|exit|start',
    '서비스|데몬|재시작|죽[었어는음]|다운(?!로드)|크래시',
  ],
  ['container', 'container|docker|cgroup|pods?\\b|kube|unhealthy', '컨테이너|도커|파드'],
  ['kernel', 'kernel|dmesg|panic|segfault|hardware|lockup', '커널|하드웨어'],
  ['clock', 'clock|ntp|skew|drift|time ?sync|not yet valid', '시계|시간.{0,3}(?:동기|안 ?맞|틀)|시각'],
  ['logs', 'logs?\\b|journal|errors\\b|exception', '로그(?!인)|에러|오류'],
  ['build', 'build|compil|deploy|commit|git\\b', '빌드|컴파일|배포'],
];

/** The words of a symptom or of an alert's name, such as `NodeCPUHigh` or `disk_usage_high`, in lower case. */
export function wordsOf(symptom: string): string {
  return symptom
    .normalize('NFC')
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_/g, ' ')
    .toLowerCase();
}

/** What a symptom is about. `known` are further topics, such as plugins', which count where it names them. */
export function topicsOf(symptom: string, known: readonly string[] = []): string[] {
  const words = wordsOf(symptom);
  const signed = SIGNS.filter(([, english, korean]) => new RegExp(`\\b(?:${english})|${korean}`).test(words));
  return [
    ...new Set([
      ...signed.flatMap(([topics]) => topics.split(' ')),
      ...known.filter((topic) => mentions(words, topic)),
    ]),
  ];
}

/** Whether the name stands in the words as a whole. */
export function mentions(words: string, name: string): boolean {
  const spaced = (text: string): string => ` ${text.replace(/[^a-z\d/]+/g, ' ').trim()} `;
  const wanted = spaced(wordsOf(name));
  return wanted.length > 3 && spaced(words).includes(wanted);
}
