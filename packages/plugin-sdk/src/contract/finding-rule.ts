export interface FindingRule {
  id: string;
}
