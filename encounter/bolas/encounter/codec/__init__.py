"""Values from and to plain data: what people write, and what Bolas stored."""
