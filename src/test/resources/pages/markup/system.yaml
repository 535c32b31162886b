duration: 5s
clients: {users: {rate: 5/s, calls: {api: {}}}}
services: {api: {}}
