challenge: Quick
student: Student Two
set:
  workers: 20
