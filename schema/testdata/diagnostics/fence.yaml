```yaml
game: {name: Test, version: 1.0.0, uri: com.example.test}
```
