version: 1
duration: 20s
clients:
  users: {rate: 70/s, calls: {api: {retry: {attempts: 3}}}}
services:
  api: {workers: 1, time: 12ms}
