import { topicsOf } from '@aic/engine/diagnostics/symptom';
import { expect } from 'chai';

const SYMPTOMS = {
  space: [
    'disk full',
    'No space left on device',
    '/var is full',
    'DiskUsageHigh',
    'NodeFilesystemAlmostOutOfSpace',
    'KubePersistentVolumeFillingUp',
    'host_disk_will_fill',
    '디스크가 꽉 찼어요',
    '용량 부족'.normalize('NFD'),
  ],
  inodes: ['HostOutOfInodes', 'NodeFilesystemFilesFillingUp', 'NodeFilesystemAlmostOutOfFiles', '아이노드 고갈'],
  'read-only': ['Read-only file system', 'EROFS', '읽기 전용'],
  io: ['high iowait', 'NodeDiskIOSaturation', 'the disk is slow', '디스크가 느림'],
  memory: ['HighMemoryUsage', 'memory leak', 'MEM_HIGH', '메모리 사용량이 높아요'],
  oom: ['OOMKilled', 'HostOomKillDetected', 'exit code 137', '메모리가 부족해요'],
  swap: ['HostSwapIsFillingUp', '스왑'],
  cpu: ['NodeCPUHighUsage', 'high load average', 'CPU가 100%예요', '서버 부하'],
  throttle: ['CPUThrottlingHigh'],
  slow: ['the api is slow', 'HighLatencyP99', '서버가 느려요', '응답이 느립니다'],
  hang: ['df hangs', 'everything is frozen', '서버가 멈췄어요', '응답이 없어요'],
  fd: ['Too many open files', 'EMFILE', 'NodeFileDescriptorLimit', '파일 디스크립터 고갈'],
  pids: ['fork: retry: Resource temporarily unavailable', 'unable to create native thread', '스레드 누수'],
  zombie: ['<defunct>', 'ZombieProcesses', '좀비 프로세스'],
  network: ['connection refused', 'ECONNRESET', '502 Bad Gateway', 'NodeNetworkReceiveErrs', '접속이 안 돼요'],
  route: ['Network is unreachable', '인터넷이 안 됨'],
  dns: ['Temporary failure in name resolution', 'getaddrinfo ENOTFOUND', 'DNS가 안 돼요'],
  'port-taken': ['Address already in use', 'EADDRINUSE', '포트 8080 사용 중'],
  service: ['nginx is down', 'NodeSystemdServiceFailed', 'KubePodCrashLooping', '서비스가 죽었어요'],
  clock: ['NodeClockNotSynchronising', '시간이 안 맞아요'],
};

describe('a symptom', () => {
  for (const [topic, symptoms] of Object.entries(SYMPTOMS)) {
    it(`is known to be about ${topic}`, () => {
      expect(symptoms.filter((symptom) => !topicsOf(symptom).includes(topic))).to.deep.equal([]);
    });
  }

  it('is not about a topic that only sounds alike', () => {
    const unrelated = {
      'Java heap space': 'disk',
      'the load balancer': 'cpu',
      'a bad namespace': 'disk',
      'the program changed': 'hang',
      '로그인 실패': 'logs',
      '프로그램 설치': 'memory',
      '파일 업로드와 다운로드': 'cpu',
      '파일 다운로드': 'service',
    };
    expect(Object.entries(unrelated).filter(([symptom, topic]) => topicsOf(symptom).includes(topic))).to.deep.equal([]);
  });

  it("is about a plugin's topic where it names it", () => {
    expect(topicsOf('RedisRejectedConnections', ['redis', 'kafka']))
      .to.include('redis')
      .and.not.include('kafka');
  });

  it('may be about nothing', () => {
    expect(['', '???', '🔥'].flatMap((symptom) => topicsOf(symptom))).to.deep.equal([]);
  });
});
