std = "lua54"
max_line_length = 100
files["tests"] = { std = "+busted", max_string_line_length = false }
files["lua/meta"] = { unused = false, unused_args = false }
