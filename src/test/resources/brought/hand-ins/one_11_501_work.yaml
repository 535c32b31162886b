challenge: Quick
student: Student One
set:
  retry.attempts: 5
