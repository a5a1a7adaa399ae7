export interface DaemonService {
  id: string;
}
