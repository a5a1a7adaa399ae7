export interface DoctorCheck {
  id: string;
}
