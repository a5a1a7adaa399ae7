export interface Probe {
  id: string;
}
